:- module(trawl_cli_subscriptions, []).
:- dynamic command/4, flag/4, run/4.
