-- busted's command line for any interpreter: the installed `busted` command is tied to one.
require "busted.runner"({ standalone = false })
