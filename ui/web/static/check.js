// In old syntax and on its own, so that a browser which cannot even read page.js is still told why.
/* global N_, say */
(function () {
  var refusal = document.getElementById("refusal");
  var form = document.getElementById("join");
  var loading = document.getElementById("loading");
  var modern = "WebAssembly" in self && "Tag" in WebAssembly && "HTMLDialogElement" in self && "BroadcastChannel" in self;
  if (modern || !refusal || !form || !loading) return;
  say(refusal, N_("This browser is too old for p2pliar, or has WebAssembly turned off. Update it, or open this address in another."));
  refusal.hidden = false;
  form.hidden = loading.hidden = true;
})();
