:- module(trawl_reader, []).
