:- module(trawl_rules, [rules_load/2]).

rules_load(File, _) :- throw(error(existence_error(source_sink, File), _)).
