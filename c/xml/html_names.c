#include "xml/html_names.h"

enum { LONGEST_NAME = 10 };

static const char voids[] = " area base br col embed hr img input meta param track wbr ";

static const char containers[] =
    " a abbr acronym address article aside audio b big blockquote body button caption center cite"
    " code colgroup dd del div dl dt em figcaption figure font footer form h1 h2 h3 h4 h5 h6 head"
    " header html i iframe ins kbd li nobr noscript object ol option p picture pre q s script"
    " section select small span strike strong style sub sup table tbody td tfoot th thead tr tt u"
    " ul video ";

HtmlKind html_kind_of(Slice name) {
    char word[LONGEST_NAME + sizeof "  "] = " ";
    if (name.length > LONGEST_NAME)
        return NOT_HTML;
    for (size_t i = 0; i < name.length; i++)
        word[i + 1] = ascii_lower(name.data[i]);
    word[name.length + 1] = ' ';
    if (strstr(voids, word))
        return HTML_VOID;
    return strstr(containers, word) ? HTML_CONTAINER : NOT_HTML;
}
