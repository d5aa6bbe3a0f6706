#include "gateway/host_key.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/sys/file.h"

/* It gets its name only once it is whole, and never in the place of another gateway's. */
static bool make_key(const char *path)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.%ld", path, (long)getpid());
    ssh_key key = NULL;
    bool is_made = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK &&
                   ssh_pki_export_privkey_file(key, NULL, NULL, NULL, draft.bytes) == SSH_OK &&
                   file_sync_path(draft.bytes) && (link(draft.bytes, path) == 0 || errno == EEXIST);
    int error = errno;
    unlink(draft.bytes);
    ssh_key_free(key);
    buffer_free(&draft);
    errno = error;
    return is_made;
}

ssh_key host_key_load(const char *data, struct problem *problem)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/host_key", data);
    ssh_key key = NULL;
    if (access(path.bytes, R_OK) != 0 && (errno != ENOENT || !make_key(path.bytes)))
        problem_describe(problem, ERROR_STORAGE, "%s: %s", path.bytes, strerror(errno));
    else if (ssh_pki_import_privkey_file(path.bytes, "", NULL, NULL, &key) != SSH_OK)
        problem_describe(problem, ERROR_STORAGE,
                         "%s is not a private key without a passphrase; remove it to get a new one",
                         path.bytes);
    buffer_free(&path);
    return key;
}

void key_write_fingerprint(struct buffer *out, ssh_key key)
{
    unsigned char *hash = NULL;
    size_t length = 0;
    char *text = NULL;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) == SSH_OK)
        text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length);
    if (text)
        buffer_add(out, text);
    ssh_string_free_char(text);
    ssh_clean_pubkey_hash(&hash);
}
