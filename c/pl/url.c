#include "pl/install.h"

void install_url(void) {
}
