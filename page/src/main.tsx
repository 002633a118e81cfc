/** The book around the views: its running head, the state of Python, and its colophon. */

import "temml/dist/Temml-Local.css";
import "./style.css";

import { render } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Check } from "./check";
import { Class } from "./class";
import { Derive } from "./derive";
import { type Desk, type Desks, changed, linked, replaced, stored, swapped } from "./desks";
import { cancel, status as firstStatus, watchers } from "./engine";
import { Practise } from "./practise";
import { VIEWS, type View } from "./protocol";
import { APP, bytesNotKept, keepEverything } from "./site";
import { Solve } from "./solve";
import { failures, forgetAll, recall, remember } from "./store";
import { LANGUAGES, type Say, speaker } from "./words";
import type { Example, Work } from "./work";

type Edition = { lang: string; views: Record<View, Example>; chapter: [string, string][] };

const NUMERALS = ["I", "II", "III", "IV", "V"];
const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

async function edition(lang: string): Promise<Edition> {
  return { lang, ...((await (await fetch(`${APP}${lang}.json`)).json()) as Omit<Edition, "lang">) };
}

function address(): { view: View; query: URLSearchParams } {
  const [, name, query] = /^#?([^?]*)\??(.*)/s.exec(location.hash)!;
  return { view: VIEWS.find((view) => view === name) ?? "check", query: new URLSearchParams(query) };
}

function language(): string {
  const wishes = [address().query.get("lang"), recall<string>("lang"), ...navigator.languages];
  return wishes.map((wish) => wish?.slice(0, 2)).find((wish) => wish && wish in LANGUAGES) ?? "en";
}

/** A link's fields are taken once, and leave the address, so that a reload keeps what is typed after. */
function following(desks: Desks, { views }: Edition): Desks {
  const { view, query } = address();
  if (query.size) history.replaceState(null, "", `#${view}`);
  return { ...desks, [view]: linked(view, desks[view], views[view], query) };
}

function Book(first: { edition: Edition; desks: Desks }) {
  const [current, setEdition] = useState(first.edition);
  const [desks, setDesks] = useState(first.desks);
  const [view, setView] = useState(address().view);
  const [unsaved, setUnsaved] = useState(false);
  const { lang } = current;
  const say = useMemo(() => speaker(lang), [lang]);
  const speak = (lang: string) => void edition(lang).then(setEdition);

  useEffect(() => {
    failures.add(() => setUnsaved(true));
    onhashchange = () => {
      if (address().query.has("lang")) speak(language());
      setView(address().view);
      setDesks((desks) => following(desks, first.edition));
    };
    // A file that misses its tray must not take the page's place.
    ondragover = ondrop = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
  }, []);
  useEffect(() => {
    document.documentElement.lang = lang;
    document.title = `${say(view)} · pca-symbolic`;
    if (lang !== language()) remember("lang", lang);
  }, [view, lang]);

  const update = (step: (desk: Desk) => Desk) => setDesks((desks) => ({ ...desks, [view]: step(desks[view]) }));
  const example = current.views[view];
  const work: Work = {
    ...desks[view],
    view,
    lang,
    say,
    example,
    change: (fields, files) => update((desk) => changed(view, desk, fields, files)),
    replace: (fields, files) => update((desk) => replaced(view, desk, example, fields, files)),
  };
  const Shown = { check: Check, solve: Solve, derive: Derive, practise: Practise, class: Class }[view];
  return (
    <>
      <header>
        <p class="title">
          <b>pca-symbolic</b> <i>{say("subtitle")}</i>
        </p>
        <select
          aria-label={say("language")}
          name="lang"
          value={lang}
          onChange={(event) => speak(event.currentTarget.value)}
        >
          {Object.entries(LANGUAGES).map(([code, name]) => (
            <option value={code} lang={code}>
              {name}
            </option>
          ))}
        </select>
        <nav>
          {VIEWS.map((name, k) => (
            <a href={`#${name}`} aria-current={name === view ? "page" : undefined}>
              <span aria-hidden="true">{NUMERALS[k]}</span> {say(name)}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <h1 class="unseen">{say(view)}</h1>
        {unsaved && (
          <p class="error" role="alert">
            {say("unsaved")}
          </p>
        )}
        {desks[view].aside && (
          <p class="notice aside">
            {say("set-aside")}{" "}
            <button onClick={() => update((desk) => swapped(view, desk))}>{say("bring-back")}</button>
          </p>
        )}
        <Shown key={view} work={work} chapter={current.chapter} />
      </main>
      <Colophon say={say} />
      <Progress say={say} />
    </>
  );
}

function useStatus() {
  const [status, setStatus] = useState(firstStatus);
  useEffect(() => {
    watchers.add(setStatus);
    setStatus(firstStatus);
  }, []);
  return status;
}

function Progress({ say }: { say: Say }) {
  const status = useStatus();
  const known = status.kind === "loading" && status.done > 0;
  return (
    <div class="progress" data-status={status.kind}>
      {status.kind !== "idle" && (
        <>
          <span role="status">{say(status.kind)}</span>
          {known && <progress value={status.done} max={status.total} />}
          {status.kind === "loading" ? `${megabytes(status.done)} / ${megabytes(status.total)} MB` : <Clock />}
          <button onClick={cancel}>{say("cancel")}</button>
        </>
      )}
    </div>
  );
}

function Clock() {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((seconds) => seconds + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span>{seconds} s</span>;
}

function Colophon({ say }: { say: Say }) {
  const idle = useStatus().kind === "idle";
  const [missing, setMissing] = useState<number>();
  const [keeping, setKeeping] = useState(false);
  useEffect(() => void (idle && bytesNotKept().then(setMissing, () => {})), [idle, keeping]);
  const keep = () => {
    setKeeping(true);
    void Promise.allSettled([keepEverything()]).then(() => setKeeping(false));
  };
  const forget = () => confirm(say("really-clear")) && void forgetAll().finally(() => location.reload());
  return (
    <footer>
      <p>{say("private")}</p>
      <p class="actions">
        {missing === 0 && <span>{say("kept")}</span>}
        {!!missing && (
          <button disabled={keeping} onClick={keep}>
            {keeping ? say("loading") : say("keep", { size: megabytes(missing) })}
          </button>
        )}
        <button onClick={forget}>{say("clear")}</button>
      </p>
    </footer>
  );
}

const opening = await edition(language());
render(<Book edition={opening} desks={following(await stored(opening.views), opening)} />, document.body);
