// What the Windows files of base/ share.
#pragma once

#include <windows.h>

// CPU time of any thread.
double system_seconds_of_thread(HANDLE thread);
