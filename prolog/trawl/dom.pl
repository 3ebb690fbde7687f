:- module(trawl_dom, []).
