#pragma once

#include "analyse/exhibits.hpp"
#include "support/json.hpp"

namespace ptodiag::edits {

PTODIAG_JSON_FIELDS(Edit, place, before, after)

}  // namespace ptodiag::edits

namespace ptodiag::analyse {

PTODIAG_JSON_FIELDS(Citation, kind, place, excerpt, first_line)
PTODIAG_JSON_FIELDS(Link, text, evidence)
PTODIAG_JSON_FIELDS(Chain, symptom, trigger, state, rule)
PTODIAG_JSON_FIELDS(UserLine, place, why, code)
PTODIAG_JSON_FIELDS(Fix, text, edits, command, meaning)
PTODIAG_JSON_FIELDS(Detail, title, text, table, evidence, heat)
PTODIAG_JSON_FIELDS(SuspectOp, magic, opcode, user_line)
PTODIAG_JSON_FIELDS(Picture::Node, id, label, is_op, mark)
PTODIAG_JSON_FIELDS(Picture::Edge, from, to, mark)
PTODIAG_JSON_FIELDS(Picture, title, nodes, edges)
PTODIAG_JSON_FIELDS(PassStep, name, is_finished, changed_graph)

}  // namespace ptodiag::analyse
