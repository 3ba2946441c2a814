"""CarryOn: a harness round a frozen vision-language-action policy."""
