#include "tests/support/certificate.h"

#include "tests/support/process.h"
#include "tests/support/test.h"

struct certificate certificate_make(const struct path *folder, const char *subject)
{
    struct certificate made = {path_join(folder, "cert.pem"), path_join(folder, "key.pem")};
    struct run_result run = process_run(ARGV("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                                             "ec_paramgen_curve:P-256", "-nodes", "-subj", subject,
                                             "-keyout", made.key_path.text, "-out", made.path.text),
                                        "");
    assert_int_equal(run.status, 0);
    run_result_free(&run);
    return made;
}
