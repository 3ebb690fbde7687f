/* The DOCTYPE states (13.2.5.53 to 68), and the DOCTYPEs that ask for quirks mode (13.2.6.4.1).
 * Limited quirks change nothing in the tree. */
#include "html/tree/construction.h"

static const char quirky_prefixes[][80] = {
    "+//Silmaril//dtd html Pro v0r11 19970101//",
    "-//AS//DTD HTML 3.0 asWedit + extensions//",
    "-//AdvaSoft Ltd//DTD HTML 3.0 asWedit + extensions//",
    "-//IETF//DTD HTML 2.0 Level 1//",
    "-//IETF//DTD HTML 2.0 Level 2//",
    "-//IETF//DTD HTML 2.0 Strict Level 1//",
    "-//IETF//DTD HTML 2.0 Strict Level 2//",
    "-//IETF//DTD HTML 2.0 Strict//",
    "-//IETF//DTD HTML 2.0//",
    "-//IETF//DTD HTML 2.1E//",
    "-//IETF//DTD HTML 3.0//",
    "-//IETF//DTD HTML 3.2 Final//",
    "-//IETF//DTD HTML 3.2//",
    "-//IETF//DTD HTML 3//",
    "-//IETF//DTD HTML Level 0//",
    "-//IETF//DTD HTML Level 1//",
    "-//IETF//DTD HTML Level 2//",
    "-//IETF//DTD HTML Level 3//",
    "-//IETF//DTD HTML Strict Level 0//",
    "-//IETF//DTD HTML Strict Level 1//",
    "-//IETF//DTD HTML Strict Level 2//",
    "-//IETF//DTD HTML Strict Level 3//",
    "-//IETF//DTD HTML Strict//",
    "-//IETF//DTD HTML//",
    "-//Metrius//DTD Metrius Presentational//",
    "-//Microsoft//DTD Internet Explorer 2.0 HTML Strict//",
    "-//Microsoft//DTD Internet Explorer 2.0 HTML//",
    "-//Microsoft//DTD Internet Explorer 2.0 Tables//",
    "-//Microsoft//DTD Internet Explorer 3.0 HTML Strict//",
    "-//Microsoft//DTD Internet Explorer 3.0 HTML//",
    "-//Microsoft//DTD Internet Explorer 3.0 Tables//",
    "-//Netscape Comm. Corp.//DTD HTML//",
    "-//Netscape Comm. Corp.//DTD Strict HTML//",
    "-//O'Reilly and Associates//DTD HTML 2.0//",
    "-//O'Reilly and Associates//DTD HTML Extended 1.0//",
    "-//O'Reilly and Associates//DTD HTML Extended Relaxed 1.0//",
    "-//SQ//DTD HTML 2.0 HoTMetaL + extensions//",
    "-//SoftQuad Software//DTD HoTMetaL PRO 6.0::19990601::extensions to HTML 4.0//",
    "-//SoftQuad//DTD HoTMetaL PRO 4.0::19971010::extensions to HTML 4.0//",
    "-//Spyglass//DTD HTML 2.0 Extended//",
    "-//Sun Microsystems Corp.//DTD HotJava HTML//",
    "-//Sun Microsystems Corp.//DTD HotJava Strict HTML//",
    "-//W3C//DTD HTML 3 1995-03-24//",
    "-//W3C//DTD HTML 3.2 Draft//",
    "-//W3C//DTD HTML 3.2 Final//",
    "-//W3C//DTD HTML 3.2//",
    "-//W3C//DTD HTML 3.2S Draft//",
    "-//W3C//DTD HTML 4.0 Frameset//",
    "-//W3C//DTD HTML 4.0 Transitional//",
    "-//W3C//DTD HTML Experimental 19960712//",
    "-//W3C//DTD HTML Experimental 970421//",
    "-//W3C//DTD W3 HTML//",
    "-//W3O//DTD W3 HTML 3.0//",
    "-//WebTechs//DTD Mozilla HTML 2.0//",
    "-//WebTechs//DTD Mozilla HTML//",
};

static bool public_asks_for_quirks(Slice public, bool has_system) {
    for (size_t i = 0; i < sizeof quirky_prefixes / sizeof *quirky_prefixes; i++)
        if (slice_starts_with_caseless(public, slice_of(quirky_prefixes[i])))
            return true;
    if (!has_system &&
        (slice_starts_with_caseless(public, SLICE("-//W3C//DTD HTML 4.01 Frameset//")) ||
         slice_starts_with_caseless(public, SLICE("-//W3C//DTD HTML 4.01 Transitional//"))))
        return true;
    return slice_equal_caseless(public, SLICE("-//W3O//DTD W3 HTML Strict 3.0//EN//")) ||
           slice_equal_caseless(public, SLICE("-/W3C/DTD HTML 4.0 Transitional/EN")) ||
           slice_equal_caseless(public, SLICE("HTML"));
}

static bool take_word(Slice *rest, Slice word) {
    if (!slice_starts_with_caseless(*rest, word))
        return false;
    *rest = slice_trim(slice_after(*rest, word.length));
    return true;
}

static bool take_identifier(Slice *rest, Slice *identifier) {
    if (!rest->length || (*rest->data != '"' && *rest->data != '\''))
        return false;
    const char *close = memchr(rest->data + 1, *rest->data, rest->length - 1);
    if (!close)
        return false;
    *identifier = slice_between(rest->data + 1, close);
    *rest = slice_trim(slice_after(*rest, identifier->length + 2));
    return true;
}

/* What is out of place forces quirks, unless it comes after the system identifier. */
bool doctype_asks_for_quirks(Slice doctype) {
    Slice rest = slice_trim(doctype), public = {0}, system = {0};
    if ((rest.length > 4 && !ascii_is_space(rest.data[4])) || !take_word(&rest, SLICE("html")))
        return true;
    if (!rest.length)
        return false;
    if (take_word(&rest, SLICE("PUBLIC"))) {
        if (!take_identifier(&rest, &public) || (rest.length && !take_identifier(&rest, &system)))
            return true;
    } else if (!take_word(&rest, SLICE("SYSTEM")) || !take_identifier(&rest, &system)) {
        return true;
    }
    return public_asks_for_quirks(public, system.data) ||
           slice_equal_caseless(
               system, SLICE("http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd"));
}
