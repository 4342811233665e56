import { useState } from "react";

import { showKeys, useActionGroups } from "../../ui/actions";
import { Chooser, matches } from "../../ui/Chooser";
import { Dialog } from "../../ui/Dialog";
import { useLocale } from "./strings";

/** Every action of the page, with its key. Those that do not apply now come last. */
export function Palette({ onClose }: { onClose: () => void }) {
  const { t } = useLocale();
  const [search, setSearch] = useState("");
  const found = useActionGroups()
    .flatMap(({ title, actions }) => actions.map((action) => ({ ...action, title })))
    .map((action, at) => ({ ...action, id: `${at}` }))
    .filter(({ title, name }) => matches(`${title} ${name}`, search));
  const rank = ({ name, run }: (typeof found)[number]) =>
    !run ? 3 : name.toLowerCase() === search.toLowerCase() ? 0 : matches(name, search) ? 1 : 2;
  const choices = found
    .toSorted((one, other) => rank(one) - rank(other))
    .map(({ id, title, name, keys, run }) => ({
      id,
      group: run ? title : t("palette.notNow"),
      content: (
        <>
          <span>{name}</span>
          {keys && <kbd className="key">{showKeys(keys)}</kbd>}
        </>
      ),
      run:
        run &&
        (() => {
          onClose();
          run();
        }),
    }));
  return (
    <Dialog title={t("palette.title")} size={520} keys={{ "mod+k": onClose }} onClose={onClose}>
      <div className="palette">
        <Chooser
          label={t("palette.search")}
          {...{ search, choices }}
          onSearch={setSearch}
          onKeyDown={({ key, nativeEvent }) =>
            key === "Escape" && !nativeEvent.isComposing && onClose()
          }
          autoFocus
        />
      </div>
    </Dialog>
  );
}
