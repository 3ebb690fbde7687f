:- module(trawl_cli_read, []).
:- dynamic command/4, flag/4, run/4.
