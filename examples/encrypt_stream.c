/* encrypt_stream KEYFILE <IN >OUT: writes a file that `aesflow decrypt -k KEYFILE` reads.
 * KEYFILE holds 16 or 32 raw bytes, as from `head -c 32 /dev/urandom`, and not the hex that
 * `aesflow keygen` writes. AESFLOW_DEVICE picks the device. */
#include <aesflow.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool write_all(void *file, const void *data, size_t len) {
    return fwrite(data, 1, len, file) == len;
}

static bool is_text(const aesflow_key *key) {
    for (size_t i = 0; i < key->len; i++)
        if (!isprint(key->bytes[i]) && !isspace(key->bytes[i]))
            return false;
    return true;
}

/* This and the next return NULL, or what went wrong. */
static const char *read_key(aesflow_key *key, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    setbuf(file, NULL); /* so that no copy of the key is left behind */
    key->len = fread(key->bytes, 1, sizeof key->bytes, file);
    const bool whole = fgetc(file) == EOF && !ferror(file);
    fclose(file);
    return whole && !is_text(key) ? NULL : "it must hold 16 or 32 raw bytes, and not text";
}

static const char *encrypt_input(aesflow_file *writer, void *buffer, size_t size) {
    size_t len;
    while ((len = fread(buffer, 1, size, stdin)) > 0)
        if (aesflow_file_update(writer, buffer, len))
            return aesflow_message();
    if (ferror(stdin)) /* without its last record, the output cannot pass for whole */
        return "cannot read the input";
    if (aesflow_file_final(writer))
        return aesflow_message();
    return fflush(stdout) ? "cannot write the output" : NULL;
}

int main(int argc, char **argv) {
    aesflow_key key;
    aesflow_device *device = NULL;
    aesflow_file *writer = NULL;
    void *buffer = NULL;
    const char *about = "";
    const char *problem;

    if (argc != 2)
        problem = "usage: encrypt_stream KEYFILE <IN >OUT";
    else if ((problem = read_key(&key, argv[1])))
        about = "the key file: ";
    else if (aesflow_open(&device, NULL, NULL) ||
             aesflow_file_writer(&writer, device, &key, NULL, write_all, stdout))
        problem = aesflow_message();
    else if (!(buffer = malloc(aesflow_buffer_size(device))))
        problem = "out of memory";
    else
        problem = encrypt_input(writer, buffer, aesflow_buffer_size(device));
    if (problem)
        fprintf(stderr, "%s%s\n", about, problem);

    free(buffer);
    aesflow_wipe(&key, sizeof key);
    aesflow_file_free(writer);
    aesflow_close(device);
    return problem != NULL;
}
