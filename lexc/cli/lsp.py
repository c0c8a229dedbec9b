import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Run the language server for rule files, on standard input and output. An editor starts it.

    \b
    Example:
      lexc lsp
    """
    from lexc.workbench.language_server.server import serve

    serve()
