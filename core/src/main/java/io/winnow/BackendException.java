package io.winnow;

/** A backend is missing, or failed to compile or run. The message gives the cause and, where there is one, the cure. */
public final class BackendException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BackendException(String message) {
        super(message);
    }

    public BackendException(String message, Throwable cause) {
        super(message, cause);
    }
}
