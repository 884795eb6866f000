// The wrapper's own files. The core's come from --rtl.
stream_register.v
chess_wrapper.v
