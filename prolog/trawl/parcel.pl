:- module(trawl_parcel,
          [ parcel_wrap/2,              % +Bytes, -Parcel
            parcel_bytes/2,             % +Parcel, -Bytes
            parcel_close/1              % +Parcel
          ]).
:- use_module(foreign, [handle_close/1]).

/** <module> Bytes on their way to another thread

A message queue copies a string one byte at a time, which for a page takes
as long as scraping it. A parcel keeps the bytes in C meanwhile.
*/

%!  parcel_wrap(+Bytes:string, -Parcel:parcel) is det.

parcel_wrap(Bytes, Parcel) :-
    parcel_wrap_(Bytes, Parcel).

%!  parcel_bytes(+Parcel:parcel, -Bytes:string) is det.

parcel_bytes(Parcel, Bytes) :-
    parcel_bytes_(Parcel, Bytes).

%!  parcel_close(+Parcel:parcel) is det.

parcel_close(Parcel) :-
    handle_close(Parcel).
