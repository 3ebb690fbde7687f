#include "http/fault.h"

Fault fault_of(CURLcode code) {
    switch (code) {
    case CURLE_OK:
        return FAULT_NONE;
    case CURLE_COULDNT_RESOLVE_HOST:
        return FAULT_UNKNOWN_HOST;
    case CURLE_COULDNT_CONNECT:
        return FAULT_NO_CONNECTION;
    case CURLE_OPERATION_TIMEDOUT:
        return FAULT_SILENCE;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_PROXY:
        return FAULT_PROXY;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
        return FAULT_CERTIFICATE;
    case CURLE_SSL_CONNECT_ERROR:
        return FAULT_TLS;
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return FAULT_CONNECTION_LOST;
    case CURLE_PARTIAL_FILE:
        return FAULT_CUT_SHORT;
    default: /* CURLE_OUT_OF_MEMORY too, which is libcurl's word for an overlong line */
        return FAULT_PROTOCOL;
    }
}

const char *fault_name(Fault fault) {
    static const char *const NAMES[] = {
        [FAULT_NONE] = "none",
        [FAULT_NO_MEMORY] = "no_memory",
        [FAULT_NO_DESCRIPTOR] = "no_descriptor",
        [FAULT_TOO_LARGE] = "too_large",
        [FAULT_TOO_SLOW] = "too_slow",
        [FAULT_SILENCE] = "silence",
        [FAULT_PRIVATE_ADDRESS] = "private_address",
        [FAULT_UNKNOWN_HOST] = "unknown_host",
        [FAULT_NO_CONNECTION] = "no_connection",
        [FAULT_PROXY] = "proxy",
        [FAULT_CERTIFICATE] = "certificate",
        [FAULT_TLS] = "tls",
        [FAULT_CONNECTION_LOST] = "connection_lost",
        [FAULT_CUT_SHORT] = "cut_short",
        [FAULT_ENCODING] = "encoding",
        [FAULT_PROTOCOL] = "protocol",
        [FAULT_NOT_ARCHIVED] = "not_archived",
        [FAULT_PART_ARCHIVED] = "part_archived",
        [FAULT_ARCHIVE_DAMAGED] = "archive_damaged",
    };
    return NAMES[fault];
}
