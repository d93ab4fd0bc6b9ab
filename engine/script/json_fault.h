// What to tell a person whose JSON does not parse.
#pragma once

// Names the likely slip behind one of Jansson's messages, or else gives that message.
const char *json_fault_cause(const char *message);
