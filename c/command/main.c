/* The trawl command: Prolog and the bindings in one program, which the build follows with a saved
 * state. So it starts sooner than a state that has to unpack its foreign library, and needs no
 * room in the temporary folder. */
#include <stdio.h>
#include <stdlib.h>

#include "pl/install.h"
#include "text/scan.h"
#include "text/slice.h"

enum { WRONG_USAGE = 2 };

static foreign_t install_linked_(void) {
    install_trawl4pl();
    return TRUE;
}

int main(int argc, char **argv) {
    /* Prolog aborts on an argument that its locale cannot decode, and that of cron is ASCII. */
    for (int i = 1; i < argc; i++) {
        const char *end = slice_end(slice_of(argv[i]));
        if (scan_utf8(argv[i], end) != end) {
            (void)fprintf(stderr, "trawl: argument %d is not UTF-8\n", i);
            return WRONG_USAGE;
        }
    }
    if (setenv("LC_ALL", "C.UTF-8", 1) != 0)
        return EXIT_FAILURE;
    DEFINE_PREDICATE("trawl_foreign", install_linked_, 0);
    return PL_halt(PL_initialise(argc, argv) && PL_toplevel() ? EXIT_SUCCESS : EXIT_FAILURE);
}
