:- module(trawl_xml, []).
