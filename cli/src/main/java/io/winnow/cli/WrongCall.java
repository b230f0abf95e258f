package io.winnow.cli;

/** Arguments that do not suit each other or the input. The command exits with 2. */
final class WrongCall extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongCall(String message) {
        super(message);
    }
}
