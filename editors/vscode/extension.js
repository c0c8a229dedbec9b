// Starts `lexc lsp`, which does all the work.

const os = require("os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start(fileEvents) {
  await stop();
  const command = vscode.workspace.getConfiguration("lexc").get("path");
  // Windows looks for a program in the working folder first, and a project must not supply its own.
  const server = { command, args: ["lsp"], options: { cwd: os.homedir() } };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "lexc" }));
  client = new LanguageClient("lexc", "lexc", server, { documentSelector, synchronize: { fileEvents } });
  try {
    await client.start();
  } catch {
    const message = `Could not start "${command} lsp". Install lexc, or give its full path in the setting lexc.path.`;
    vscode.window.showErrorMessage(message, "Open Settings").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "lexc.path");
    });
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

function activate(context) {
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{rules,toml,json,txt,csv,tsv,xls,xlsx,dic,yaml}");
  const restarting = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("lexc.path")) start(fileEvents);
  });
  context.subscriptions.push(fileEvents, restarting);
  return start(fileEvents);
}

module.exports = { activate, deactivate: stop };
