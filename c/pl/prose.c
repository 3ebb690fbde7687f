#include "pl/install.h"

void install_display(void);

void install_prose(void) {
    install_display();
}
