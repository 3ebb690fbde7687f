:- module(trawl_http, [url_open/3]).

url_open(URL, _, _) :- throw(error(existence_error(url, URL), _)).
