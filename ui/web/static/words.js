// Chooses the language, and translates whatever has `data-say`. In old syntax, for the sake of check.js.
/* exported N_, say */
var chosenLanguage = "en";
/** @type {Record<string, string>} */
var pageWords = {};

/** Marks a message for translators. @param {string} message */
function N_(message) {
  return message;
}

/** Shows a message now, and again whenever the language changes. @param {Element} element @param {string} message */
function say(element, message) {
  element.setAttribute("data-say", message);
  element.textContent = Object.prototype.hasOwnProperty.call(pageWords, message) ? pageWords[message] : message;
}

(function () {
  var picker = /** @type {HTMLSelectElement} */ (document.getElementById("language"));

  function sayAll() {
    var marked = document.querySelectorAll("[data-say]");
    for (var at = 0; at < marked.length; at++) {
      say(marked[at], marked[at].getAttribute("data-say") || marked[at].textContent || "");
    }
  }

  /** @param {string} code */
  function speak(code) {
    var request = new XMLHttpRequest();
    chosenLanguage = picker.value = code;
    request.onload = function () {
      if (code !== chosenLanguage || request.status !== 200) return;
      pageWords = JSON.parse(request.responseText);
      document.documentElement.lang = code;
      sayAll();
    };
    request.open("GET", code + ".json");
    request.send();
  }

  function wanted() {
    try {
      var stored = localStorage.getItem("language") || "";
      if (/^[a-z]+$/.test(stored)) return stored;
      // eslint-disable-next-line no-unused-vars
    } catch (error) {
      // The worker tells the player that this browser cannot store.
    }
    var wishes = navigator.languages || [navigator.language];
    for (var at = 0; at < wishes.length; at++) {
      picker.value = wishes[at].split("-")[0].toLowerCase();
      if (picker.value) return picker.value;
    }
    return "en";
  }

  picker.hidden = picker.length < 2;
  picker.addEventListener("change", function () {
    speak(picker.value);
  });
  speak(wanted());
})();
