:- module(trawl_http_document, [url_read/3]).

url_read(URL, _, _) :- throw(error(existence_error(url, URL), _)).
