package ecs_test

import (
	"fmt"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/ecs"
)

func ExampleLink() {
	type Name string
	type Owes struct{ Coins int }

	scene := ecs.NewScene()
	ada, bo, cy := scene.Spawn(Name("Ada")), scene.Spawn(Name("Bo")), scene.Spawn(Name("Cy"))
	ecs.Link(scene, ada, cy, Owes{5})
	ecs.Link(scene, ada, bo, Owes{2})
	ecs.Link(scene, bo, cy, Owes{1})

	// Ada pays everyone two coins.
	for lender, debt := range ecs.Targets[Owes](scene, ada) {
		debt.Coins -= 2
		if debt.Coins == 0 {
			ecs.Unlink[Owes](scene, ada, lender)
		}
	}
	for debtor, debt := range ecs.Sources[Owes](scene, cy) {
		fmt.Println(*ecs.Get[Name](scene, debtor), "owes Cy", debt.Coins)
	}
	// Output:
	// Ada owes Cy 3
	// Bo owes Cy 1
}

func ExampleCascade() {
	// An item is in one bag at a time, and goes with it.
	type Inside struct {
		ecs.Exclusive
		ecs.Cascade
	}

	scene := ecs.NewScene()
	sack, chest, coin := scene.Spawn(), scene.Spawn(), scene.Spawn()
	ecs.Link(scene, coin, sack, Inside{})
	ecs.Link(scene, coin, chest, Inside{})

	scene.Despawn(sack)
	fmt.Println(scene.Alive(coin))
	scene.Despawn(chest)
	fmt.Println(scene.Alive(coin))
	// Output:
	// true
	// false
}

func ExampleSetRelation() {
	type ChildOf struct{ arche.Relation }

	scene := ecs.NewScene()
	parent, child := scene.Spawn(), scene.Spawn()
	ecs.SetRelation[ChildOf](scene, child, parent)

	fmt.Println(ecs.RelationTarget[ChildOf](scene, child) == parent)
	// Output: true
}
