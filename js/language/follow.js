// Takes an English page to the language that the person chose, or else to their browser's.
// It is no module, so that it runs before anything is drawn, typed or downloaded in the wrong language.
{
  const { lang } = document.documentElement;
  const offered = document.currentScript?.dataset.languages?.split(" ");
  const wanted = [...navigator.languages];
  try {
    wanted.unshift(localStorage.language ?? "");
  } catch {
    // With storage switched off, the address holds a choice of English.
  }
  const code = wanted.flatMap((tag) => [tag, tag.split("-")[0]]).find((each) => each && offered?.includes(each)) ?? "en";
  if (lang === "en" && code !== "en" && location.search !== "?en") {
    location.replace(`${code}/${location.pathname.split("/").pop()}${location.search}${location.hash}`);
  }
  addEventListener("change", async (/** @type {any} */ { target }) => {
    if (target.id === "language") (await import(`../../js${lang === "en" ? "" : `-${lang}`}/language/switch.js`)).switchTo(target);
  });
}
