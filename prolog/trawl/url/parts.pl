:- module(trawl_url_parts, [url_without_password/2]).

url_without_password(URL, URL).
