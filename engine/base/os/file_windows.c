// Paths cross into UTF-16 here, and come back as UTF-8 with forward slashes.
#include "base/hash.h"
#include "base/os/file_system.h"
#include "base/os/system.h"

#include <direct.h>
#include <errno.h>
#include <inttypes.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define RETRY_SECONDS 0.02

enum { PATH_LENGTH = sizeof(Path), REPLACE_ATTEMPTS = 25 };

typedef struct {
    wchar_t text[PATH_LENGTH];
} WidePath;

static WidePath widen(const char *path) {
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, PATH_LENGTH))
        wide.text[0] = L'\0';
    return wide;
}

static Path narrow(const wchar_t *wide) {
    Path path;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.text, PATH_LENGTH, NULL, NULL))
        path.text[0] = '\0';
    string_replace(path.text, "\\", '/');
    return path;
}

// A handle to ask about a file or a folder, which gets in nobody's way.
static HANDLE open_to_ask(const char *path) {
    return CreateFileW(widen(path).text, 0, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static FileInfo describe(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &status))
        return (FileInfo){.kind = FILE_SPECIAL, .stamp = HASH_START};
    FileInfo info = {.kind = FILE_FOLDER};
    if (!(status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
        info = (FileInfo){.kind = FILE_REGULAR,
                          .size = join_halves(status.nFileSizeHigh, status.nFileSizeLow)};
    FILETIME time = status.ftLastWriteTime;
    info.stamp = hash_integer(HASH_START, join_halves(status.nFileIndexHigh, status.nFileIndexLow));
    info.stamp = hash_integer(info.stamp, join_halves(time.dwHighDateTime, time.dwLowDateTime));
    info.stamp = hash_integer(info.stamp, info.size);
    return info;
}

FileInfo file_info(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return (FileInfo){.kind = FILE_MISSING};
    FileInfo info = describe(file);
    CloseHandle(file);
    return info;
}

uint64_t file_identity(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return 0;
    BY_HANDLE_FILE_INFORMATION status = {0};
    GetFileInformationByHandle(file, &status);
    CloseHandle(file);
    FILETIME birth = status.ftCreationTime;
    Hash index = hash_integer(HASH_START, join_halves(status.nFileIndexHigh, status.nFileIndexLow));
    return hash_integer(index, join_halves(birth.dwHighDateTime, birth.dwLowDateTime));
}

// On a folder the read-only mark only means that it has an icon of its own.
bool file_writable(const char *path) {
    DWORD marks = GetFileAttributesW(widen(path).text);
    return marks != INVALID_FILE_ATTRIBUTES &&
           ((marks & FILE_ATTRIBUTE_DIRECTORY) || !(marks & FILE_ATTRIBUTE_READONLY));
}

bool file_real_path(const char *path, Path *real) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    WidePath wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, PATH_LENGTH, 0);
    CloseHandle(file);
    if (length == 0 || length >= PATH_LENGTH)
        return false;
    Path final = narrow(wide.text); // "//?/C:/..." or "//?/UNC/server/..."
    if (string_starts_with(final.text, "//?/UNC/"))
        *real = path_format("//%s", final.text + strlen("//?/UNC/"));
    else
        *real = *final.text ? path_format("%s", final.text + strlen("//?/")) : final;
    return *real->text;
}

FILE *file_system_open(const char *path, const char *mode) {
    return _wfopen(widen(path).text, widen(mode).text);
}

// The draft takes its permissions from the folder, as the target did.
FILE *file_system_open_draft(const char *target, Path *draft) {
    HANDLE file;
    unsigned attempt = 0;
    do {
        *draft = path_format("%s/.pipit-%lu-%u.draft", path_folder(target).text,
                             GetCurrentProcessId(), attempt++);
        file = CreateFileW(widen(draft->text).text, GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, 0,
                           NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    if (file != INVALID_HANDLE_VALUE)
        return _fdopen(_open_osfhandle((intptr_t)file, 0), "wb");
    errno = GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return NULL;
}

bool file_system_sync(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

// A file cannot be replaced while it is open, and virus scanners open every new file for a moment.
bool file_system_replace(const char *from, const char *to) {
    for (int attempt = 0; attempt < REPLACE_ATTEMPTS; attempt++) {
        if (MoveFileExW(widen(from).text, widen(to).text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        system_sleep(RETRY_SECONDS);
    }
    errno = EACCES;
    return false;
}

bool file_system_remove(const char *path) {
    return _wremove(widen(path).text) == 0 || _wrmdir(widen(path).text) == 0;
}

bool file_system_make_folder(const char *path) {
    return _wmkdir(widen(path).text) == 0;
}

void file_system_list(const char *path, StringList *names) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen(path_join(path, "*").text).text, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        if (entry.cFileName[0] != L'.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN))
            string_list_add(names, narrow(entry.cFileName).text);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

Path folder_for_user(void) {
    const wchar_t *data = _wgetenv(L"XDG_DATA_HOME");
    if (!data || !*data)
        data = _wgetenv(L"APPDATA");
    return path_join(narrow(data ? data : L".").text, "pipit");
}

Path folder_of_home(void) {
    const wchar_t *name = _wgetenv(L"USERPROFILE");
    return narrow(name ? name : L"");
}

Path file_of_program(void) {
    WidePath program = {L""};
    GetModuleFileNameW(NULL, program.text, PATH_LENGTH - 1);
    return narrow(program.text);
}

// Windows cannot lock a folder, so the lock is a mutex that is named after it.
FolderLock folder_lock(const char *folder) {
    Path real = {""};
    file_real_path(folder, &real);
    Path name = path_format("pipit-%016" PRIx64, hash_string(HASH_START, real.text));
    HANDLE mutex = CreateMutexW(NULL, FALSE, widen(name.text).text);
    if (mutex)
        WaitForSingleObject(mutex, INFINITE);
    return (FolderLock){(intptr_t)mutex};
}

void folder_unlock(FolderLock lock) {
    if (lock.handle) {
        ReleaseMutex((HANDLE)lock.handle);
        CloseHandle((HANDLE)lock.handle);
    }
}
