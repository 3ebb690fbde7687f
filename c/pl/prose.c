#include "pl/install.h"

void install_prose(void) {
}
