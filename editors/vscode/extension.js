// Starts hlsl-lsp, which does all the work.
'use strict';

const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) {
    await running.dispose();
  }
}

async function restart() {
  await stop();
  const command = vscode.workspace.getConfiguration('hlslc').get('serverPath');
  client = new LanguageClient('hlslc', 'HLSL', { command }, {
    documentSelector: [{ scheme: 'file', language: 'hlsl' }, { scheme: 'untitled', language: 'hlsl' }],
  });
  try {
    await client.start();
  } catch (error) {
    vscode.window.showErrorMessage(`Cannot start ${command}. Put it on PATH or set hlslc.serverPath. (${error})`);
  }
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand('hlslc.restart', restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('hlslc.serverPath') && restart()),
  );
  return restart();
};

exports.deactivate = stop;
