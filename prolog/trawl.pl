:- module(trawl, []).
:- reexport(library(xpath)).
:- reexport(trawl/url).
:- reexport(trawl/http).
:- reexport(trawl/xml).
:- reexport(trawl/html).
:- reexport(trawl/dom).
:- reexport(trawl/feed).
:- reexport(trawl/rules).
:- reexport(trawl/reader).
:- reexport(trawl/crawl).
:- reexport(trawl/display).
