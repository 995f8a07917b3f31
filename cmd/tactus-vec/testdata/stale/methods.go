package main

func (b body) speed() float64 { return b.V + 1 }
func (m metres) half() metres { return m / 2 }
func (f feet) half() feet     { return f / 6 }
