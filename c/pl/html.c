#include "pl/install.h"

void install_html(void) {
}
