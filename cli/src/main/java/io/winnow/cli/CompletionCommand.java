package io.winnow.cli;

import io.winnow.Backend;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints a completion script for Bash and Zsh: source <(winnow completion)")
final class CompletionCommand extends Subcommand {
    @Override
    void run(Backend backend) {
        out().print(AutoComplete.bash("winnow", Main.commandLine()));
    }
}
