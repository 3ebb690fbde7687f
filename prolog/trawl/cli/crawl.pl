:- module(trawl_cli_crawl, []).
:- dynamic command/4, flag/4, run/4.
