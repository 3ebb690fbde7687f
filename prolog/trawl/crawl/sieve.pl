:- module(trawl_crawl_sieve,
          [ sieve_open/1,       % -Sieve
            sieve_close/1,      % +Sieve
            sieve_add/2,        % +Sieve, +URL
            sieve_clear/1,      % +Sieve
            sieve_links/3       % +Sieve, +Packed, -Links
          ]).
:- use_module('../foreign', [handle_close/1]).

/** <module> Dropping the links that a crawl has dealt with

A sieve drops them while they are still packed, before they cost a term or a
look-up. It is a cache of bounded size: what it forgets, the frontier knows.
*/

%!  sieve_open(-Sieve:sieve) is det.
%!  sieve_close(+Sieve:sieve) is det.
%!  sieve_add(+Sieve:sieve, +URL:atom) is det.
%!  sieve_clear(+Sieve:sieve) is det.

sieve_open(Sieve)     :- sieve_open_(Sieve).
sieve_close(Sieve)    :- handle_close(Sieve).
sieve_add(Sieve, URL) :- sieve_add_(Sieve, URL).
sieve_clear(Sieve)    :- sieve_clear_(Sieve).

%!  sieve_links(+Sieve:sieve, +Packed:string, -Links:list(link)) is det.
%
%   Links is those whose URLs, but for their fragments, are not in Sieve.

sieve_links(Sieve, Packed, Links) :-
    sieve_links_(Sieve, Packed, Links).
