:- module(trawl_url, []).
