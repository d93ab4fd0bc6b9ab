#define _GNU_SOURCE // NOLINT: the C library's own switch
#include "base/hash.h"
#include "base/os/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static Hash hash_time(Hash hash, struct timespec time) {
    return hash_integer(hash_integer(hash, (uint64_t)time.tv_sec), (uint64_t)time.tv_nsec);
}

FileInfo file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileInfo){.kind = FILE_MISSING};
    FileInfo info = {.kind = S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL};
    if (S_ISREG(status.st_mode))
        info = (FileInfo){.kind = FILE_REGULAR, .size = (uint64_t)status.st_size};
    info.stamp = hash_integer(hash_integer(HASH_START, status.st_ino), info.size);
    info.stamp = hash_time(hash_time(info.stamp, status.st_mtim), status.st_ctim);
    return info;
}

// An inode's number is soon used again, so the time of birth goes in too where it is known.
uint64_t file_identity(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    Hash identity = hash_integer(HASH_START, status.st_ino);
#if defined(__linux__)
    struct statx more;
    if (statx(AT_FDCWD, path, 0, STATX_BTIME, &more) == 0 && (more.stx_mask & STATX_BTIME))
        return hash_time(identity,
                         (struct timespec){more.stx_btime.tv_sec, more.stx_btime.tv_nsec});
#elif defined(__APPLE__)
    return hash_time(identity, status.st_birthtimespec);
#endif
    return hash_integer(identity, status.st_dev);
}

// The superuser may write anything, but a file that is marked read-only is still meant to stay.
bool file_writable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IWUSR) && access(path, W_OK) == 0;
}

bool file_real_path(const char *path, Path *real) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        return false;
    *real = path_format("%s", resolved);
    return *real->text;
}

FILE *file_system_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *file_system_open_draft(const char *target, Path *draft) {
    FILE *stream;
    unsigned attempt = 0;
    do {
        *draft = path_format("%s/.pipit-%ld-%u.draft", path_folder(target).text, (long)getpid(),
                             attempt++);
        stream = fopen(draft->text, "wbx");
    } while (!stream && errno == EEXIST);
    struct stat status;
    if (stream && stat(target, &status) == 0)
        fchmod(fileno(stream), status.st_mode & 0777U);
    return stream;
}

bool file_system_sync(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

bool file_system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool file_system_remove(const char *path) {
    return remove(path) == 0;
}

bool file_system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void file_system_list(const char *path, StringList *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (entry->d_name[0] != '.')
            string_list_add(names, entry->d_name);
    closedir(folder);
}

Path folder_for_user(void) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data)
        return path_join(data, "pipit");
#ifdef __APPLE__
    return path_join(home ? home : ".", "Library/Application Support/pipit");
#else
    return path_join(home ? home : ".", ".local/share/pipit");
#endif
}

Path folder_of_home(void) {
    const char *name = getenv("HOME");
    Path home = {""};
    if (name)
        file_real_path(name, &home);
    return home;
}

Path file_of_program(void) {
    Path link = path_format("/proc/self/exe"), program = {""};
#ifdef __APPLE__
    uint32_t size = sizeof link.text;
    _NSGetExecutablePath(link.text, &size);
#endif
    file_real_path(link.text, &program);
    return program;
}

FolderLock folder_lock(const char *folder) {
    int handle = open(folder, O_RDONLY | O_CLOEXEC);
    if (handle >= 0)
        flock(handle, LOCK_EX);
    return (FolderLock){handle};
}

void folder_unlock(FolderLock lock) {
    if (lock.handle >= 0)
        close((int)lock.handle);
}
