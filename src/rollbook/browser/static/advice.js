// What to do when a browser will not store or run the site. Each kind of browser needs its own steps.
const FIRST_FIREFOX = 147; // the first that runs modules in a service worker

const MOVE_A_GAME = "The app has its own storage, so export any game that you have here, and restore it there.";
const NEVER_PRIVATE = "A private window keeps nothing, whatever you choose.";

function firefoxVersion({ userAgent }) {
  return Number(userAgent.match(/Firefox\/(\d+)/)?.[1]);
}

// Every browser there is built on Safari's engine. An iPad calls itself a Mac, but has a touch screen.
function isIphoneOrIpad({ userAgent, maxTouchPoints }) {
  return /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

function isSafariOnAMac({ userAgent }) {
  return /Macintosh.*Version\/.*Safari\//.test(userAgent);
}

function stepsAfterNo(browser, { isInstalled, canInstall }) {
  if (firefoxVersion(browser)) {
    return `Ask again, and choose Allow. If Firefox does not ask, press the icon at the left of the address, and clear what is blocked there. ${NEVER_PRIVATE}`;
  }
  if (isInstalled) return "Rollbook is installed already, so try another browser, such as Chrome or Edge on a computer.";
  if (isIphoneOrIpad(browser)) return `Press Share, and then Add to Home Screen. Open Rollbook from there, and ask again. ${MOVE_A_GAME}`;
  if (isSafariOnAMac(browser)) return `In the File menu, choose Add to Dock. Open Rollbook from there, and ask again. ${MOVE_A_GAME}`;
  if (canInstall) return "It usually agrees once Rollbook is installed. Press Install Rollbook, and then ask again.";
  return `It usually agrees once Rollbook is installed. If its menu has Install or Add to Home screen, choose that, and ask again. ${NEVER_PRIVATE}`;
}

// `browser` is a navigator. `offers` has isInstalled, canInstall and canKeepAFile.
export function adviceAfterNo(browser, offers) {
  const steps = `This browser said no. ${stepsAfterNo(browser, offers)}`;
  return offers.canKeepAFile ? `${steps} Or keep your campaigns in a file, which needs no such promise.` : steps;
}

export function whyItCannotStart(browser, error) {
  if (firefoxVersion(browser) < FIRST_FIREFOX) return `It needs Firefox ${FIRST_FIREFOX} or later. Update Firefox, or use another browser.`;
  if (["SecurityError", "NotSupportedError"].includes(error.name)) {
    return "This browser does not let the site store anything. In its settings, allow cookies and site data for this site, and reload.";
  }
  return error.message;
}
