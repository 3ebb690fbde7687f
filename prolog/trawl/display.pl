:- module(trawl_display, []).
