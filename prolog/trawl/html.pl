:- module(trawl_html, []).
