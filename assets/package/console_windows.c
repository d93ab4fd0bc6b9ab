// pipit.com, which runs pipit.exe and waits for it. A terminal does not wait for a program that has
// no console of its own, and it tries .com before .exe, so `pipit` there means this.
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

// pipit.exe gets Ctrl+C too, and may have work to save.
static BOOL WINAPI ignore(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

// Whatever ends this program then ends the other.
static void end_together(HANDLE process) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
}

int main(void) {
    static wchar_t program[LONGEST_PATH];
    DWORD length = GetModuleFileNameW(NULL, program, LONGEST_PATH);
    wcscpy(program + length - wcslen(L"com"), L"exe");

    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    SetConsoleCtrlHandler(ignore, TRUE);
    if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start,
                        &child)) {
        fputs("pipit: cannot start pipit.exe, which must be beside pipit.com\n", stderr);
        return 1;
    }
    end_together(child.hProcess);
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
