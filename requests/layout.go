package requests

import "github.com/propmaster/propmaster/internal/format/table"

// Tables returns the props as they stand in their files: for each table or sheet, the props of each row
// after its first header. A row that is empty, a title or skipped has none.
func (o *Order) Tables() [][][]*Prop {
	if o.source == nil {
		return nil
	}
	var tables [][][]*Prop
	first := map[*table.Table]*section{}
	index := map[*table.Table]int{}
	for _, p := range o.Props {
		t := p.origin.section.table
		if first[t] == nil {
			first[t] = p.origin.section
			index[t] = len(tables)
			tables = append(tables, nil)
		}
		rows := tables[index[t]]
		row := p.origin.row - first[t].header - 1
		rows = append(rows, make([][]*Prop, max(0, row+1-len(rows)))...)
		rows[row] = append(rows[row], p)
		tables[index[t]] = rows
	}
	return tables
}

// Cell returns a field as the prop's row writes it, and its place. The text is empty if the row has no such column.
func (p *Prop) Cell(field string) (text string, at Pos) {
	if p.origin.section == nil {
		return "", p.Pos
	}
	cell := p.origin.cell(field)
	return cell.Text, cell.Pos
}
