:- module(trawl_parcel,
          [ parcel_bytes/2,             % +Parcel, -Bytes
            parcel_take/2,              % +Parcel, -Bytes
            parcel_close/1              % +Parcel
          ]).
:- use_module(foreign, [handle_close/1]).

/** <module> The body of a reply, until a thread takes it

A message queue copies a string at about a nanosecond a byte, which would add
a sixth to a crawl's work. A parcel keeps the bytes in C meanwhile, where they
count against the memory of the pool that fetched them.
*/

%!  parcel_bytes(+Parcel:parcel, -Bytes:string) is det.

parcel_bytes(Parcel, Bytes) :-
    parcel_bytes_(Parcel, Bytes).

%!  parcel_take(+Parcel:parcel, -Bytes:string) is det.
%
%   As parcel_bytes/2, and close Parcel.

parcel_take(Parcel, Bytes) :-
    call_cleanup(parcel_bytes(Parcel, Bytes), parcel_close(Parcel)).

%!  parcel_close(+Parcel:parcel) is det.

parcel_close(Parcel) :-
    handle_close(Parcel).
