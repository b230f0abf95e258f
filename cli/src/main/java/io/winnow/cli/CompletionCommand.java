package io.winnow.cli;

import io.winnow.Backend;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints a completion script for Bash and Zsh: source <(winnow completion)")
final class CompletionCommand extends Subcommand {
    @Override
    void run(Backend backend) {
        // picocli lists the values of an enum as Java spells them.
        out().print(Pattern.compile("(?<=_option_args=\\()[^)]*")
                .matcher(AutoComplete.bash("winnow", Main.commandLine()))
                .replaceAll(values -> values.group().toLowerCase(Locale.ROOT).replace('_', '-')));
    }
}
