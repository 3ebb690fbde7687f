:- module(trawl_crawl_extensions,
          [ binary_file/1               % +URL
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../url/parts', [url_extension/2]).

/** <module> The extensions of files that are not pages
*/

term_expansion(binary(_Kind, Extensions), Facts) :-
    findall(binary_extension(Extension), member(Extension, Extensions), Facts).

%!  binary_file(+URL:atom) is semidet.

binary_file(URL) :-
    url_extension(URL, Extension),
    binary_extension(Extension).

binary(pictures,
       [ avif, bmp, eps, gif, heic, ico, jpeg, jpg, png, psd, svg, tif,
         tiff, webp ]).
binary(media,
       [ aac, avi, flac, flv, m4a, m4v, mkv, mov, mp3, mp4, mpeg, mpg, oga,
         ogg, ogv, opus, wav, webm, wma, wmv ]).
binary(documents,
       [ doc, docx, epub, odp, ods, odt, pdf, ppt, pptx, ps, rtf, xls, xlsx ]).
binary(archives,
       [ '7z', bz2, gz, rar, tar, tbz, tgz, xz, zip, zst ]).
binary(programs,
       [ apk, bin, deb, dll, dmg, exe, img, iso, jar, msi, rpm, wasm, whl ]).
binary(dressing,
       [ css, eot, js, mjs, otf, ttf, woff, woff2 ]).
