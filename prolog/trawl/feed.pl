:- module(trawl_feed, []).
