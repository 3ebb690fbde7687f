/* Runs a parser on a thread of its own, a few pieces ahead of the thread that makes terms: when
 * it is well ahead, it helps with the terms too. Until the pipeline is freed, the parser is its
 * alone. */
#ifndef TRAWL_XML_PIPELINE_H
#define TRAWL_XML_PIPELINE_H

#include "xml/parser.h"

typedef struct XmlPipeline XmlPipeline;

/* Work for the pipeline's thread: `prepare` sees some of the batches before they are taken, and
 * `end` is the last thing that the thread does. */
typedef struct {
    void (*prepare)(void *context, XmlBatch *batch);
    void (*end)(void *context);
    void *context;
} SpareWork;

/* NULL if no thread can be had. */
XmlPipeline *xml_pipeline_new(XmlParser *parser, SpareWork spare);
void xml_pipeline_free(XmlPipeline *pipeline); /* takes NULL too */

bool xml_pipeline_is_full(const XmlPipeline *pipeline);

/* Hands over a copy of the next piece, for which there must be room. False if there is no memory.
 */
bool xml_pipeline_put(XmlPipeline *pipeline, Slice utf8);

/* Waits for the events of the oldest piece, which last until the next put. NULL if no piece is
 * left. `is_sound` is what xml_parser_push() gave. */
const XmlBatch *xml_pipeline_take(XmlPipeline *pipeline, bool *is_sound);

#endif
