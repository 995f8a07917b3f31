// The links of the selected entity, each of which leads to its other end.

import { $, element, setText, showList } from "./dom.js";
import { count, shortName, summary } from "./format.js";

const [fewest, most] = [50, 5000]; // links in a list

export class LinkLists {
  limit = fewest;

  // go(id) selects another entity, and refresh() asks for the lists again.
  constructor(go, refresh) {
    Object.assign(this, { go, refresh });
  }

  reset() {
    this.limit = fewest;
    this.show([]);
  }

  show = (lists) => showList($("links"), lists, (list) => `${list.incoming} ${list.name}`, this.list);

  list = ({ name, incoming }) => {
    const [total, rows, more] = [element("span", { className: "dim" }), element("div", { className: "list" }), element("button", { className: "link" })];
    const heading = element("summary", {}, element("b", {}, `${shortName(name)} ${incoming ? "from" : "to"}`), total);
    more.onclick = () => {
      this.limit = Math.min(10 * this.limit, most);
      this.refresh();
    };
    const update = (list) => {
      setText(total, count(list.total));
      showList(rows, list.links, (link) => link.other, this.row);
      more.hidden = list.links.length === list.total;
      more.disabled = this.limit === most;
      setText(more, `${count(list.total - list.links.length)} ${more.disabled ? "not shown" : "more"}`);
    };
    return { node: element("details", { className: "node", open: true }, heading, rows, more), update };
  };

  row = ({ other }) => {
    const value = element("span", { className: "names dim" });
    const node = element("button", { onclick: () => this.go(other) }, element("span", { className: "id" }, other), value);
    return { node, update: (link) => setText(value, (node.title = summary(link.value))) };
  };
}
