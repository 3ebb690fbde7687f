/* White space in text, treated as load_xml/3 treats it. */
#ifndef TRAWL_XML_SPACE_H
#define TRAWL_XML_SPACE_H

#include "xml/settings.h"

/* Whether a text is the first and the last thing in its element. */
typedef struct {
    bool first, last;
} TextPlace;

bool space_is_blank(Slice utf8);

/* Rewrites a text that is not empty, in place. Gives its new length, which may be 0. */
size_t space_apply(SpaceMode mode, char *utf8, size_t length, TextPlace place);

/* Reads the value of xml:space, or of the option. False if it names no mode. */
bool space_mode_named(Slice name, SpaceMode *mode);

#endif
