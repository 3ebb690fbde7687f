:- module(trawl_cli_documents, []).
:- dynamic command/4, flag/4, run/4.
