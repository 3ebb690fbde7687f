#include "html/foreign.h"

typedef char ProperName[20];

/* clang-format off */
static const ProperName svg_tags[] = {
    "altGlyph", "altGlyphDef", "altGlyphItem", "animateColor", "animateMotion", "animateTransform",
    "clipPath", "feBlend", "feColorMatrix", "feComponentTransfer", "feComposite",
    "feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap", "feDistantLight", "feDropShadow",
    "feFlood", "feFuncA", "feFuncB", "feFuncG", "feFuncR", "feGaussianBlur", "feImage", "feMerge",
    "feMergeNode", "feMorphology", "feOffset", "fePointLight", "feSpecularLighting", "feSpotLight",
    "feTile", "feTurbulence", "foreignObject", "glyphRef", "linearGradient", "radialGradient",
    "textPath",
};

static const ProperName svg_attributes[] = {
    "attributeName", "attributeType", "baseFrequency", "baseProfile", "calcMode", "clipPathUnits",
    "diffuseConstant", "edgeMode", "filterUnits", "glyphRef", "gradientTransform", "gradientUnits",
    "kernelMatrix", "kernelUnitLength", "keyPoints", "keySplines", "keyTimes", "lengthAdjust",
    "limitingConeAngle", "markerHeight", "markerUnits", "markerWidth", "maskContentUnits",
    "maskUnits", "numOctaves", "pathLength", "patternContentUnits", "patternTransform",
    "patternUnits", "pointsAtX", "pointsAtY", "pointsAtZ", "preserveAlpha", "preserveAspectRatio",
    "primitiveUnits", "refX", "refY", "repeatCount", "repeatDur", "requiredExtensions",
    "requiredFeatures", "specularConstant", "specularExponent", "spreadMethod", "startOffset",
    "stdDeviation", "stitchTiles", "surfaceScale", "systemLanguage", "tableValues", "targetX",
    "targetY", "textLength", "viewBox", "viewTarget", "xChannelSelector", "yChannelSelector",
    "zoomAndPan",
};
/* clang-format on */

static Slice adjusted(Slice name, const ProperName *proper, size_t count) {
    if (name.length >= sizeof *proper)
        return name;
    for (size_t i = 0; i < count; i++)
        if (*proper[i] == *name.data && !proper[i][name.length] &&
            slice_equal_caseless((Slice){proper[i], name.length}, name))
            return (Slice){proper[i], name.length};
    return name;
}

Slice html_foreign_tag_name(Slice name, HtmlNamespace space) {
    return space == NAMESPACE_SVG ? adjusted(name, svg_tags, sizeof svg_tags / sizeof *svg_tags)
                                  : name;
}

Slice html_foreign_attribute_name(Slice name, HtmlNamespace space) {
    if (space == NAMESPACE_SVG)
        return adjusted(name, svg_attributes, sizeof svg_attributes / sizeof *svg_attributes);
    return slice_equal(name, SLICE("definitionurl")) ? SLICE("definitionURL") : name;
}

static bool is_encoded_as_html(const HtmlToken *token) {
    Slice encoding = html_token_attribute(token, SLICE("encoding"));
    return slice_equal_caseless(encoding, SLICE("text/html")) ||
           slice_equal_caseless(encoding, SLICE("application/xhtml+xml"));
}

unsigned html_foreign_categories(const HtmlToken *token, HtmlNamespace space) {
    const unsigned boundary = IS_SPECIAL | IS_SCOPE;
    switch (token->tag) {
    case TAG_FOREIGNOBJECT:
    case TAG_DESC:
    case TAG_TITLE:
        return space == NAMESPACE_SVG ? boundary | IS_HTML_INTEGRATION_POINT : 0;
    case TAG_MI:
    case TAG_MO:
    case TAG_MN:
    case TAG_MS:
    case TAG_MTEXT:
        return space == NAMESPACE_MATHML ? boundary | IS_TEXT_INTEGRATION_POINT : 0;
    case TAG_ANNOTATION_XML:
        if (space != NAMESPACE_MATHML)
            return 0;
        return is_encoded_as_html(token) ? boundary | IS_HTML_INTEGRATION_POINT : boundary;
    default:
        return 0;
    }
}

bool html_is_foreign_content(const HtmlToken *token, unsigned categories) {
    if (token->kind == TOKEN_CHARACTERS)
        return !(categories & (IS_HTML_INTEGRATION_POINT | IS_TEXT_INTEGRATION_POINT));
    if (token->kind != TOKEN_START_TAG)
        return token->kind != TOKEN_END_OF_FILE;
    if (categories & IS_TEXT_INTEGRATION_POINT)
        return token->tag == TAG_MGLYPH || token->tag == TAG_MALIGNMARK;
    if (categories & IS_HTML_INTEGRATION_POINT)
        return false;
    bool in_annotation_xml = categories & IS_SPECIAL;
    return !(in_annotation_xml && token->tag == TAG_SVG);
}

bool html_breaks_out(const HtmlToken *token) {
    if (token->kind == TOKEN_END_TAG)
        return token->tag == TAG_BR || token->tag == TAG_P;
    if (token->tag == TAG_FONT)
        return html_token_attribute(token, SLICE("color")).data ||
               html_token_attribute(token, SLICE("face")).data ||
               html_token_attribute(token, SLICE("size")).data;
    return html_tag_is(token->tag, IS_BREAKOUT);
}
